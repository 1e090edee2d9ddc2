"""A student's feedback, as a browser shows it."""

import pytest
from classroom import SET, Classroom, cell, solved
from lab import find_chromium
from web import serving

DOT = "R0lGODlhAQABAAAAACH5BAEKAAEALAAAAAABAAEAAAICTAEAOw=="
WRITTEN = r"""It costs \$5 or \$6, if $\theta < 0.5$, and $\nosuch{x}$ is a slip.

![pasted](attachment:é.gif) ![left behind](attachment:gone.png)

<script>document.title = "ran"</script><img src="x" onerror="document.title = 'ran'">"""


@pytest.mark.skipif(not find_chromium(), reason="needs chromium on PATH")
def test_feedback_shows_formulas_and_titles_and_runs_no_script(tmp_path):
    room, notebook = Classroom(tmp_path, SET), solved({1})
    cell(notebook, "write-4").update(source=WRITTEN, attachments={"é.gif": {"image/gif": DOT}})
    room.hand_in("ada", notebook)
    room.mark()
    with serving(room.root / "feedback", find_chromium()) as (address, browser):
        page, fetched = browser.new_page(), []
        page.on("response", lambda response: fetched.append(response.url))
        page.goto(f"{address}ada/{SET}/{SET}.html")
        assert page.title() == SET
        assert all(url.startswith(address) for url in fetched)
        contents = page.locator("#toc li").all_inner_texts()
        assert contents[:2] == [
            "4.1 Nitrate in the wells (Score: 1.0 / 1.0)",
            "4.2 Waiting for fireballs (Score: 0.0 / 1.0)",
        ]
        assert "\\theta" not in page.inner_text("body")
        answer = page.locator("p", has_text="It costs $5 or $6")
        assert answer.locator("math").text_content() == "θ<0.5"
        assert answer.locator("code").inner_text() == r"\nosuch{x}"
        assert page.get_by_alt_text("pasted").evaluate("picture => picture.naturalWidth") == 1
