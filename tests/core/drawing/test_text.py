import numpy as np
import pytest
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.textpath import TextToPath

from core.drawing.text import MARGIN, bitmap_rows, font, shorten, text_bitmap, text_width, wrap

SAMPLES = ["1,596 rows", "$10-$20 <15 R&D", "色泽 ≤ 0.381"]


@pytest.mark.parametrize("text", SAMPLES)
@pytest.mark.parametrize("bold", [False, True])
def test_widths_agree_with_matplotlib(text, bold):
    expected = TextToPath().get_text_width_height_descent(text, font(12, bold), ismath=False)[0]
    assert text_width(text, 12, bold) == pytest.approx(expected, abs=2)


@pytest.mark.parametrize("text", SAMPLES)
def test_a_bitmap_looks_like_matplotlibs_own_text(text):
    ours = text_bitmap(text, 24, False, "#000000")[::-1, :, 3]
    renderer = RendererAgg(ours.shape[1], ours.shape[0], 72)
    renderer.draw_text(renderer.new_gc(), MARGIN, bitmap_rows(24)[0], text, font(24, False), 0)
    assert np.corrcoef(ours.ravel(), np.asarray(renderer.buffer_rgba())[..., 3].ravel())[0, 1] > 0.7


def test_shortened_text_fits_and_keeps_both_ends():
    text = "Department of Very Long Names, 第二分部"
    for room in range(300):
        assert text_width(shorten(text, room, 12), 12) <= room + 1e-3
    assert shorten(text, 120, 12).startswith("Depart")
    assert shorten(text, 160, 12).endswith("第二分部")
    assert shorten("Month-to-month, One year or blank", 150, 12).endswith("… or blank")
    assert shorten("two\nlines\x00", 200, 12) == "two lines "


def test_lists_wrap_after_a_comma():
    assert wrap("Bank transfer, Credit card", 110, 12, 2) == ("Bank transfer,", "Credit card")


def test_a_list_is_cut_between_its_items():
    months = "April, May, July, August, November"
    assert shorten(months, 105, 12) == "April, May, …"
    assert shorten(f"{months} or blank", 160, 12) == "April, May, … or blank"


def test_a_long_word_goes_whole_to_the_next_line():
    assert wrap("not Service, Construction/Extraction", 190, 12, 3) == ("not Service,", "Construction/Extraction")
