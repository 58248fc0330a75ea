"""What every other layer uses: types, checks on input, formatting and the course's own files."""
