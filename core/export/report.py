"""One self-contained HTML page about a study, made from what a model file holds."""

import base64
import io
from datetime import date

from core.drawing.charts.evaluation_charts import chart_images
from core.drawing.picture import save_picture
from core.drawing.style import LIGHT
from core.export.rule_list import RuleList
from core.export.templates import render
from core.model.model import Model
from core.progress import Progress
from core.settings import DECLARATIONS, DEFAULTS
from core.study.keeping.saving import Work
from core.tree.wording import size_words

_MOST_RULES = 500
_MOST_CLASSES = 30  # For the confusion matrix.
_ALWAYS_SHOWN = ("algorithm", "alpha", "size", "confidence", "seed")


def report_page(work: Work, progress: Progress) -> str:
    model, evaluation = work.model, work.summary.evaluation
    rules, picture = RuleList(model), io.BytesIO()
    progress.report("Drawing the tree")
    picture_note = save_picture(model, picture, "svg", progress=progress)
    progress.report("Drawing the charts")
    largest = sorted(enumerate(rules.leaves.tolist(), 1), key=lambda pair: -rules.rows[pair[1]])[:_MOST_RULES]
    return render(
        "report.html.jinja",
        model=model,
        data=work.data,
        summary=work.summary,
        evaluation=evaluation,
        today=date.today().isoformat(),
        palette=LIGHT,
        size=size_words(model.tree),
        picture=_as_address(picture.getvalue()),
        picture_note=picture_note,
        rules=rules,
        rule_lines=[(number, *rules.words(leaf)) for number, leaf in sorted(largest)],
        confusion=evaluation.confusion_table(evaluation.samples[0])
        if 0 < len(model.target.classes) <= _MOST_CLASSES
        else [],
        charts=[(title, _as_address(svg.encode())) for title, svg in chart_images(evaluation)],
        settings=_settings(model),
    )


def _as_address(svg: bytes) -> str:
    """As an image, a drawing can neither run anything nor restyle the page."""
    return "data:image/svg+xml;base64," + base64.b64encode(svg).decode()


def _settings(model: Model) -> list[tuple[str, str]]:
    shown = []
    for name, declared in DECLARATIONS.items():
        value = getattr(model.settings, name)
        if declared.scope.holds(model.settings) and (name in _ALWAYS_SHOWN or value != getattr(DEFAULTS, name)):
            if isinstance(value, bool):
                value = "Yes" if value else "No"
            words = ", ".join(value) if isinstance(value, tuple) else declared.choices.get(value, str(value))
            shown.append((declared.label, words))
    return shown
