"""The window's font and its light and dark looks, from the same palettes as the picture."""

from dataclasses import asdict
from functools import cache
from string import Template

from PySide6.QtCore import QDir, Qt
from PySide6.QtGui import QColor, QFontDatabase, QFontInfo, QPalette
from PySide6.QtWidgets import QApplication

from core.drawing.style import CHINESE_FAMILY, DARK, FONT_FILE, LIGHT, Palette, blend
from core.resources import RESOURCES

THEMES = {"system": "Like the system", "light": "Light", "dark": "Dark"}
_FOLDER = RESOURCES / "theme"
_ROLES = {
    "panel": ("Window", "AlternateBase"),
    "background": ("Base", "Button", "ToolTipBase", "Light"),
    "text": ("WindowText", "Text", "ButtonText", "ToolTipText", "HighlightedText"),
    "muted": ("PlaceholderText",),
    "border": ("Mid", "Midlight", "Dark"),
    "accent": ("Link", "LinkVisited", "Accent"),
    "accent_soft": ("Highlight",),
}


def apply_theme(app: QApplication, theme: str) -> Palette:
    _set_up(app)
    system_is_dark = app.styleHints().colorScheme() == Qt.ColorScheme.Dark
    palette = DARK if theme == "dark" or (theme == "system" and system_is_dark) else LIGHT
    faint = blend(palette.panel, palette.muted, 0.65)
    sheet = Template((_FOLDER / "window.qss").read_text(encoding="utf-8")).substitute(
        asdict(palette),
        faint=faint,
        lead_size=app.font().pointSizeF() * 1.1,
        warning_soft=palette.tint(palette.warning, 0.14),
        mode="dark" if palette.is_dark else "light",
    )
    if sheet != app.styleSheet():
        colours = QPalette(QColor(palette.panel))
        for name, roles in _ROLES.items():
            for role in roles:
                colours.setColor(QPalette.ColorRole[role], QColor(getattr(palette, name)))
        for role in _ROLES["text"]:
            colours.setColor(QPalette.ColorGroup.Disabled, QPalette.ColorRole[role], QColor(faint))
        app.setPalette(colours)
        app.setStyleSheet(sheet)
    return palette


@cache
def _set_up(app: QApplication) -> None:
    app.setStyle("Fusion")
    QDir.addSearchPath("theme", str(_FOLDER))
    font = app.font()
    system_family = QFontInfo(font).family()  # An alias such as "Sans Serif" would lose to the second name.
    QFontDatabase.addApplicationFont(str(FONT_FILE))
    font.setFamilies([system_family, CHINESE_FAMILY])
    app.setFont(font)
