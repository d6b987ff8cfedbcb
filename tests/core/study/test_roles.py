from core.progress import Progress
from core.study.changing.roles import Role, with_role
from tests.helpers.studies import WHOLE, choices_for, messy_frame, study_of


def test_ignoring_the_only_column_in_use_lets_no_other_in():
    frame = messy_frame(0)
    study, choices = study_of(frame), choices_for(frame, use=("few",), **WHOLE)
    for role, predictors in ((Role.IGNORED, []), (Role.PREDICTOR, ["few"])):
        choices = with_role(choices, study.question(choices, Progress()), ["few"], role)
        assert [spec.name for spec in study.question(choices, Progress()).features] == predictors
