"""What the tests of web pages share."""

import re

# Each piece of text that is cut off, off the page or under another.
MISPLACED = """() => {
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const boxes = [], bad = [];
  while (walker.nextNode()) {
    const node = walker.currentNode, parent = node.parentElement, range = document.createRange();
    if (!node.data.trim() || !parent.checkVisibility() || parent.closest("title")) continue;
    if (parent.closest("[tabindex='0']")) continue; // it scrolls
    range.selectNodeContents(node);
    for (const box of range.getClientRects()) {
      boxes.push([box, node]);
      if (box.left < 0 || box.right > innerWidth) bad.push(`off the page: ${node.data}`);
      const card = parent.closest(".card, button")?.getBoundingClientRect();
      const over = card && [card.left - box.left, box.right - card.right, box.bottom - card.bottom];
      if (over?.some((pixels) => pixels > 1)) bad.push(`cut off: ${node.data}`);
    }
  }
  boxes.sort(([a], [b]) => a.top - b.top);
  boxes.forEach(([a, one], i) => {
    for (let j = i + 1; j < boxes.length && boxes[j][0].top < a.bottom - 4; j++) {
      const [b, other] = boxes[j];
      if (one !== other && Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1)
        bad.push(`${one.data} overlaps ${other.data}`);
    }
  });
  return bad;
}"""


def unlinked(html):
    """With each name as plain text, and not as a link to its card."""
    return re.sub(r'<a href="#" data-card="[^"]*">(.*?)</a>', r"\1", html)
