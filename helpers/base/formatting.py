"""Numbers written the way the course writes them."""


def avg(value: float, digits: int = 3) -> str:
    """Write a number as baseball does, with no leading zero: 0.25 becomes '.250'."""
    text = f"{value:z.{digits}f}"
    return text.replace("0.", ".", 1) if text.lstrip("-").startswith("0.") else text


def span(low: float, high: float, digits: int = 3) -> str:
    """Write an interval: 0.158 and 0.987 become '.158 to .987'."""
    return f"{avg(low, digits)} to {avg(high, digits)}"


def counted(number: int, one: str, many: str = "") -> str:
    """Write a count with its noun: '1 match', '1,801 matches'."""
    return f"{number:,} {one if number == 1 else many or one + 's'}"


def not_a_formula(text: str) -> str:
    """Put an apostrophe in front of text that a spreadsheet would run as a formula."""
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text
