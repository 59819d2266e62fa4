"""One child's questionnaire while it is being filled in."""

from collections.abc import Sequence

from .survey import Item, Page, age_of

DONT_KNOW = ""


class Questionnaire:
    """Keeps every reply, even to a question that a later change hides, so none is lost."""

    def __init__(self, pages: Sequence[Page], items: Sequence[Item]) -> None:
        self.items = tuple(items)
        self.pages = tuple(page for page in pages if any(i.page == page.id for i in items))
        self.name = ""
        self.replies: dict[str, str] = {}

    @property
    def started(self) -> bool:
        return bool(self.name or self.replies)

    def take_over(self, other: "Questionnaire") -> None:
        """Carries the name across, and the replies to questions that both ask."""
        self.name = other.name
        shared = {item.id for item in self.items if item in other.items}
        self.replies = {key: reply for key, reply in other.replies.items() if key in shared}

    def asks(self, item: Item) -> bool:
        age = age_of(self._given())
        suits = item.applies_at(age) if age is not None else item.suits_every_age
        return suits and not item.is_pointless(self.replies)

    def asked_on(self, page: Page) -> list[Item]:
        return [item for item in self.items if item.page == page.id and self.asks(item)]

    def answers(self) -> dict[str, str]:
        given = self._given()
        return {i.id: given[i.id] for i in self.items if i.id in given and self.asks(i)}

    def missing(self) -> list[Item]:
        given = self._given()
        return [item for item in self.items if item.id not in given and self.asks(item)]

    def _given(self) -> dict[str, str]:
        return {key: reply for key, reply in self.replies.items() if reply != DONT_KNOW}
