"""Shows an exported page."""

import html
import sys
import tempfile
from pathlib import Path

from ._errors import Refusal

# The page is saved inside the notebook, and travels in one message.
MOST_MEGABYTES = 50

# With no origin of its own, a page can touch neither the notebook nor the storage of another page.
SANDBOX = "allow-scripts allow-downloads allow-forms allow-modals allow-popups allow-popups-to-escape-sandbox"


def _frame(page: str, height: int) -> str:
    """Plain HTML, which every front end shows: no widget, no script in the notebook, and no address to reach."""
    style = f"width:100%;height:{int(height)}px;box-sizing:border-box;border:1px solid #8886"
    return f'<iframe title="timertrap" sandbox="{SANDBOX}" style="{style}" srcdoc="{html.escape(page)}"></iframe>'


def _open_browser(page: str) -> None:
    import webbrowser

    with tempfile.NamedTemporaryFile("wb", prefix="timertrap-", suffix=".html", delete=False) as file:
        file.write(page.encode())
    print(f"Wrote {file.name}")
    webbrowser.open(Path(file.name).as_uri())


def present(page: str, height: int) -> None:
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    if not hasattr(shell, "kernel"):
        return _open_browser(page)
    if len(page) > MOST_MEGABYTES * 1e6:
        raise Refusal(
            f"The page takes {len(page) / 1e6:.0f} MB, and a notebook can hold {MOST_MEGABYTES}. Pass fewer monitors= "
            'or episodes, or open the file from timertrap.export(data, "result.html").'
        )
    from IPython.display import display

    plain = "The timertrap page. To see it, trust this notebook or run the cell again."
    display({"text/html": _frame(page, height), "text/plain": plain}, raw=True)
