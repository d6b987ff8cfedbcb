from io import BytesIO
from xml.etree import ElementTree

import pytest
from PIL import Image

from core.drawing.picture import save_picture
from core.errors import UserError
from tests.cases.models import random_model


def saved(model, format, **options):
    note = save_picture(model, stream := BytesIO(), format, **options)
    return stream.getvalue(), note


def svg_texts(data):
    return [element.text for element in ElementTree.fromstring(data).iter("{http://www.w3.org/2000/svg}text")]


def test_svg_holds_labels_as_typed():
    texts = svg_texts(saved(random_model(nodes=5, widths=(5,), classes=("<b>", "a\x01$x$")), "svg")[0])
    assert {"<b>", "a $x$"} <= set(texts)
    assert {"$10-$20", "<15", "R&D", "每月付款的长期合同客户"} <= {text.removesuffix(" or blank") for text in texts}


def test_pdf_embeds_the_chinese_font_as_searchable_text():
    data, note = saved(random_model(nodes=5, widths=(5,)), "pdf")
    assert b"WenQuanYi" in data
    assert b"/ToUnicode" in data
    assert note == ""


def test_png_is_sharp_and_has_clear_margins():
    image = Image.open(BytesIO(saved(random_model(nodes=15), "png")[0])).convert("L")
    left, top, right, bottom = image.point(lambda grey: 255 - grey).getbbox()
    assert min(left, top, image.width - right, image.height - bottom) >= 10
    assert image.info["dpi"][0] > 200


def test_a_large_tree_is_folded_and_says_so_unless_asked_for_whole():
    model = random_model(nodes=400)
    data, note = saved(model, "svg")
    assert note == "Folded to 299 of the tree's 401 nodes."
    assert note in svg_texts(data)
    data, note = saved(model, "svg", whole=True)
    assert note == ""
    assert sum(text.endswith(" rows") and text[0].isdigit() for text in svg_texts(data)) == 401


def test_a_png_that_could_not_be_read_is_refused():
    with pytest.raises(UserError, match="SVG or PDF"):
        saved(random_model(nodes=5000), "png", whole=True)
