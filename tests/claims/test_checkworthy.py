from verification.engine.claims.checkworthy import CheckworthyRecord, CheckworthyTask
from verification.engine.learning.training import predict, train


def test_the_task_learns_from_labelled_sentences(tools):
    records = [
        CheckworthyRecord(text=text, label=label)
        for n in range(10)
        for text, label in [(f"Taxes rose {n}%.", "checkworthy"), (f"Thank you{'!' * n}", "other")]
    ]
    task = CheckworthyTask()
    model, _ = train(task, records, tools, "ngrams")
    asked = [CheckworthyRecord(text="Rents rose 7%."), CheckworthyRecord(text="Thank you all!")]
    labels = [answer.label for (answer,) in predict(task, model, asked, tools)]
    assert labels == ["checkworthy", "other"]
