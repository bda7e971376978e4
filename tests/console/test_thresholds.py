"""With the shipped fabrication model, whose held-out scores need no encoder."""

import re

import numpy as np
import pytest
from django.urls import reverse
from scipy.special import expit, logit

from verification.audit.models import TrailEntry
from verification.engine.flags.text_task import TextRecord
from verification.engine.flags.thresholds import operating_points
from verification.engine.learning.records import Answer, Case
from verification.engine.tasks import get_task
from verification.registry import active
from verification.registry.recalibration import recalibrate

URL = reverse("console:threshold", args=["fabrication"])


def test_a_threshold_is_tried_then_saved_then_reset(client_of, admin):
    client = client_of(admin)

    def raised(percent):
        effect = client.get(URL, {"percent": percent}, headers={"HX-Request": "true"}).text
        return np.array(re.findall(r"\((\d+)/\d+\)", effect), dtype=int)

    assert len(raised(1)) >= 6
    assert (raised(20) > raised(1)).all()
    assert client.post(URL, {"percent": 26}).status_code == 400
    assert active.thresholds() == {}

    client.post(URL, {"percent": 1.5})
    assert active.thresholds() == {"fabrication": 0.015}
    assert TrailEntry.objects.get(action="threshold.set").facts["now"] == 0.015
    client.post(URL, {"percent": 1.5, "reset": ""})
    assert active.thresholds() == {}


@pytest.mark.parametrize(("moved", "lift"), [(1, 1), (-1, 0)])
def test_an_adjustment_that_lifts_scores_lifts_the_cuts_but_none_lowers_them(tools, moved, lift):
    def confirmed(log_odds):
        answer = Answer("fabricated", expit(log_odds), {"reason": None, "language": "en"})
        return [Case(TextRecord(text=""), ["fabricated"], [answer])] * 20

    model = tools.models["fabrication"]
    recalibrated = recalibrate(get_task("fabrication"), model, confirmed(2), confirmed(2 + moved))
    was, now = ([logit(p.cut) for p in operating_points(m, 0.03)] for m in (model, recalibrated))
    assert now == pytest.approx([cut + lift for cut in was], abs=1e-3)
