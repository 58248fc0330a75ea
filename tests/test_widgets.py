from helpers import Beta, datasets, rank, widgets


def title_after(explorer, *values):
    for slider, value in zip(explorer.sliders, values, strict=True):
        slider.value = value
    return explorer.ax.get_title()


def test_the_figures_show_the_lessons_numbers():
    assert title_after(widgets.prior_and_data(), 6, 30, 1, 0).endswith(
        ".205, 95% from .096 to .343"
    )
    assert title_after(widgets.prior_strength(), 20, 20, 0.25).endswith(
        ".250, 95% from .130 to .393"
    )
    assert title_after(widgets.two_players(Beta(41, 165), Beta(31, 86)), 0, 0.2, 0.2).endswith(
        ".912"
    )
    assert title_after(widgets.season(Beta(1, 1), [1, 1, 1] * 10, 0.3), 1).endswith(".158 to .987")


def test_a_head_to_head():
    ranking = rank(datasets.practice_season(), seed=1)
    explorer = widgets.head_to_head(ranking)
    chance = ranking.win_probability(*ranking.table().index[[9, 0]])
    assert f"wins {chance:.0%}" in title_after(explorer, 10, 1)
    assert "two different" in title_after(explorer, 5, 5)


def test_every_slider_redraws_in_jupyterlab(browser, tmp_path):
    with browser.running_sliders(tmp_path) as figures:
        for name, box in figures.items():
            for slider in range(box.locator(".noUi-handle").count()):
                pictures = {box.locator("img").screenshot()}
                for share in (1, 0.02):
                    browser.drag(box, slider, share)
                    pictures.add(box.locator("img").screenshot())
                assert len(pictures) >= 2, (name, slider)
        assert box.page.locator("[data-mime-type='application/vnd.jupyter.stderr']").count() == 0
