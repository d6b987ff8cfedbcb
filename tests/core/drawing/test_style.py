import numpy as np
import pytest
from matplotlib.colors import to_rgba_array

from core.drawing.style import DARK, LIGHT

# Machado, Oliveira and Fernandes (2009), at full severity, on linear RGB.
BLINDNESS = {
    "protan": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "deutan": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    "tritan": [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
}
TO_XYZ = np.array([[0.4339, 0.3762, 0.1899], [0.2126, 0.7152, 0.0722], [0.0177, 0.1095, 0.8728]])  # White is 1, 1, 1.


@pytest.mark.parametrize("palette", [LIGHT, DARK])
@pytest.mark.parametrize("kind", BLINDNESS)
def test_colour_blind_readers_can_tell_twenty_classes_apart(palette, kind):
    linear = ((to_rgba_array(palette.series)[:, :3] + 0.055) / 1.055) ** 2.4
    x, y, z = np.cbrt(TO_XYZ @ np.clip(BLINDNESS[kind] @ linear.T, 0, 1))
    lab = np.column_stack([116 * y, 500 * (x - y), 200 * (y - z)])
    distances = np.linalg.norm(lab[:, None] - lab, axis=2)
    assert distances[np.triu_indices(20, 1)].min() > 4 * 2.3  # 2.3 is a just noticeable difference.


@pytest.mark.parametrize("palette", [LIGHT, DARK])
def test_a_class_keeps_its_colour_whatever_the_order(palette):
    classes = [f"class {index}" for index in range(20)]
    assert palette.class_colours(classes[::-1]) == palette.class_colours(classes)[::-1]
    assert len(set(palette.class_colours(classes))) == 20
