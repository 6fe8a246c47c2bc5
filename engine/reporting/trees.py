"""The report on a tree: which sections it has, and in what order."""

from ..checking.result import Check
from ..evaluation.segments import segments
from ..messages import Message
from ..readable import count
from ..tree.model import Model
from ..tree.predictor import Predictor
from .boxes import PictureBoxes, Say, boxes_of
from .checks import check_section, check_verdict
from .findings import finding_blocks
from .glossary import IN_BRIEF, glossary_section
from .making import HOW_MADE, making_section
from .page import FactsBlock, Page, PageBlock, Paragraph, Section
from .performance import performance_section
from .picture import parts
from .segments import decision_sections, leading_blocks, segments_section

# A longer table of segments goes to the back, so that the charts are not pages away.
FEW_SEGMENTS = 12


def picture_sections(boxes: PictureBoxes) -> tuple[Section, list[Section]]:
    """Draw the top of the tree and, for the back of the report, any further parts."""
    first, *others = parts(boxes)
    sentences = [
        Message(
            "A decision tree is a series of questions. Start at “All rows”, and at each step "
            "follow the box that fits your case, until you reach a segment."
        ),
        boxes.legend,
    ]
    if others:
        sentences.append(Message("The further parts are at the end of this report."))
    rest = [Section(Message("The rest of the tree"), others)] if others else []
    return Section(Message("The tree"), [Paragraph(sentences), first]), rest


def tree_page(model: Predictor, say: Say, check: Check | None, checked: str | None) -> Page:
    """Put a tree's report together. `checked` names the file of the check, if it had one."""
    boxes, terms = boxes_of(model, say), {"row", "segment", "training"}
    picture, rest = picture_sections(boxes)
    findings: list[PageBlock]
    leading: list[PageBlock] = []
    if isinstance(model, Model):
        table = segments(model)
        findings, making = finding_blocks(table), making_section(model)
        listed, body = segments_section(table, boxes), decision_sections(table)
        if len(table) <= FEW_SEGMENTS:
            body.append(listed)
        else:
            leading, rest = leading_blocks(table, boxes), [listed, *rest]
        body.append(performance_section(table))
        terms |= {"held out"} if model.held_out else {"test", "off"} if model.is_tested else set()
        terms |= {"rmse"} if model.task.is_regression else set()
    else:
        made = Message("Another tool made this tree. Its file does not say how well it predicts.")
        facts = [(Message("Made by"), model.producer), (Message("Segments"), count(model.leaves))]
        findings, body = [Paragraph([made], "lead")], []
        making = Section(HOW_MADE, [FactsBlock(facts)])
    if check:
        findings.append(check_verdict(check))
        body.append(check_section(check, boxes, checked))
        terms |= {"psi", "off", *check.measures}
    sections = [
        Section(IN_BRIEF, findings + leading),
        picture,
        *body,
        *rest,
        making,
        glossary_section(terms),
    ]
    title = Message("What predicts {name}", name=model.target_variable.name)
    return Page(Message("Decision tree"), title, sections)
