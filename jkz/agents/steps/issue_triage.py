"""The step that triages an issue. The classifier reads the code, and sizes the work as it would for a run."""

from collections.abc import Iterable, Iterator

from jkz.agents.messages import file_listing, remarks_text
from jkz.agents.steps.classify import size_issue
from jkz.core.text import clip
from jkz.domain.issue_triage import (
    Candidate,
    Choices,
    IssueTriage,
    RepositoryLabel,
    descriptive_labels,
    most_similar,
)
from jkz.domain.jobs import IssueTriageInput
from jkz.domain.review.instruction_files import read_instruction_files
from jkz.git.masked import MaskedCheckout
from jkz.llm.ask import Agents, Attribution
from jkz.llm.sections import as_json, joined, section, untrusted

_MAX_ISSUE = 12_000
_MAX_CANDIDATE = 500


def triage_issue(
    inputs: IssueTriageInput,
    checkout: MaskedCheckout,
    agents: Agents,
    others: Iterable[Candidate],
    labels: Iterable[RepositoryLabel],
) -> IssueTriage:
    choices = Choices(
        checkout,
        most_similar(inputs.number, inputs.title, inputs.body, others),
        descriptive_labels(labels, _workflows(checkout)),
    )
    attribution = Attribution(agents.unanswered)
    message = _message(inputs, choices)
    answered = agents.ask("classifier", message, choices.validator, checkout, prompts=["issue-triage"])
    answer, complexity = attribution.add("classifier", answered), None
    # Sizing calls whatever is unclear large, even a typo that the reporter has yet to name.
    if not answer.is_unactionable:
        complexity = size_issue(inputs, agents, attribution).complexity
    fields = {"format": "issue-triage/v1", "commit": checkout.head, "complexity": complexity}
    return IssueTriage.model_validate(fields | choices.checked(answer) | attribution.fields())


def _workflows(checkout: MaskedCheckout) -> Iterator[str]:
    paths = (path for path in checkout.entries() if path.startswith(".github/workflows/"))
    return (checkout.unmasked.read(path, "head") or "" for path in paths)


def _message(inputs: IssueTriageInput, choices: Choices) -> str:
    checkout, mask = choices.checkout, choices.checkout.mask
    # A stranger can make the model repeat what it is given, and `review.instructions` may come from a private
    # repository. So it gets only files that the reporter can read anyway.
    files, _ = read_instruction_files(checkout.unmasked, ())
    issue = {
        "number": inputs.number,
        "from": inputs.reporter,
        "labels": inputs.all_labels,
        "title": inputs.title,
        "text": clip(inputs.body, _MAX_ISSUE),
    }
    others = [
        {
            "number": each.number,
            "state": "open" if each.open else "closed",
            "title": mask(each.title),
            "text": clip(mask(each.body), _MAX_CANDIDATE),
        }
        for each in choices.candidates
    ]
    return joined(
        section("REPOSITORY INSTRUCTIONS", mask("\n\n".join(file.with_source for file in files))),
        untrusted("FILES", file_listing(checkout)),
        untrusted("LABELS TO CHOOSE FROM", as_json({each.name: each.description for each in choices.labels})),
        untrusted("OTHER ISSUES", as_json(others)),
        untrusted("ISSUE", as_json(issue)),
        untrusted("DISCUSSION", remarks_text(inputs.discussion, mask)),
    )
