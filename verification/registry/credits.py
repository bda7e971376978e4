"""Who made the public training sets, and on what terms, for model cards."""

import re
from collections.abc import Iterable

from verification.engine.learning.records import Record

_UNSTATED = "no terms stated"
_MEASURING = "non-commercial, so for measuring only"

# By how the ids of a set's records begin, which survives renaming and sampling its file.
_CREDITS = {
    "CT19-T2": f"CLEF-2019 CheckThat! Task 2 (Hasanain et al.); {_UNSTATED}",
    "baly": f"Baly et al. 2018; {_UNSTATED}",
    "wice": "WiCE (Kamoi et al. 2023); ODC-BY",
    "averitec": f"AVeriTeC (Schlichtkrull et al. 2023); CC BY-NC: {_MEASURING}",
    "factcheck_bench": "Factcheck-Bench (Wang et al. 2023); Apache-2.0",
    "climate_fever": f"Climate-FEVER (Diggelmann et al. 2020); {_UNSTATED}",
    "healthver": f"HealthVer (Sarrouti et al. 2021); {_UNSTATED}",
    "ans": "ANS (Khouja 2020); Apache-2.0",
    "fnc1": f"Fake News Challenge 2017, sampled; {_UNSTATED}",
    "emergent": "Emergent (Ferreira and Vlachos 2016); its repository is under the MIT licence",
    "factores": "FactOReS; CC BY 4.0",
    "declare_snopes": f"DeClarE (Popat et al. 2018); {_UNSTATED}",
    "rawfc": "RAWFC (Yang et al. 2022); Apache-2.0",
    "news": "Model-written, model-labelled claims in training/, on articles of other public sets",
    "urdufactbench": f"UrduFactBench (Ahmad et al. 2025); {_UNSTATED}",
    "ct24_[a-z]{2}": f"CLEF-2024 CheckThat! Task 1; {_UNSTATED}",
    "ct22": f"CLEF-2022 CheckThat! Task 2A; {_UNSTATED}",
    "extraction": "Zyte's article extraction benchmark; MIT",
    "stories": "Invented stories in training/, model-written and model-labelled; Apache-2.0",
    "urdufake2020": "Amjad et al. 2020; free with citation",
    "ax_to_grind": f"Ax-to-Grind Urdu (Harris et al. 2023); {_UNSTATED}",
    "spanish": "Posadas-Durán et al. 2019; CC BY 4.0",
    "amt|celebrity": f"Pérez-Rosas et al. 2018; {_UNSTATED}",
    "horne": "Horne and Adalı 2017; free with citation",
    "misinfotext": "Asr and Taboada 2019; its repository is under the GPL",
    "fakedes": "FakeDeS 2021; CC BY 4.0",
    "gfn_el": f"The gfn-detector corpus; {_UNSTATED}",
    "native_ads": f"Schmidt et al. 2024; {_UNSTATED}",
    "flag_texts": "Invented texts in training/, model-written and model-labelled; Apache-2.0",
    "ftd": "Sharoff 2018; its repository is under GPL-3.0",
    "core": f"Henriksson et al. 2024; {_UNSTATED}",
    "wikipedia": "Wikipedia articles, labelled by its editors' templates; CC BY-SA",
    "puffery_sentences": "Bertsch and Bethard 2021; text under CC BY-SA",
    "pan13": f"PAN 2013 author verification; {_UNSTATED}",
    "pan14_[a-z_]+": f"PAN 2014 author verification; {_UNSTATED}",
    "reuters": f"Reuter_50_50 (Houvardas and Stamatatos 2006); {_UNSTATED}",
    "saudi_ar": f"SaudiNewsNet (Alhagri 2015); CC BY-NC-SA: {_MEASURING}",
    "uner_en": "Universal NER; CC BY-SA",
    "anercorp_ar": f"ANERcorp (Benajiba et al.); {_UNSTATED}",
    "uner_ur": "Urdu UNER; its repository is under the MIT licence",
    "wikineural_es": f"WikiNEuRal (Tedeschi et al. 2021); CC BY-NC-SA: {_MEASURING}",
    "elner_el": f"elNER (Bartziokas et al. 2020); CC BY-NC-SA: {_MEASURING}",
}
_PUBLIC_ID = re.compile("|".join(f"((?:{start})-\\d)" for start in _CREDITS))


def public_credit(records: Iterable[Record]) -> str:
    """The sources and terms of the public sets that these records come from, if any."""
    found = {match.lastindex for record in records if (match := _PUBLIC_ID.match(record.id))}
    return ". ".join(credit for at, credit in enumerate(_CREDITS.values(), 1) if at in found)
