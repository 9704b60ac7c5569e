"""How a lesson looks as slides. jupyterlab-deck reads these styles from the notebook's metadata."""

RULES = {
    "": {
        "--jp-content-font-size1": "22px",
        "--jp-content-font-size4": "30px",
        "--jp-content-font-size5": "36px",
        "--jp-content-line-height": "1.4",
        "--jp-content-heading-margin-top": "0.5em",
        "--jp-content-heading-margin-bottom": "0.4em",
        "--jp-code-font-size": "18px",
        "--jp-widgets-font-size": "18px",
        "--knn-font-size": "19px",
        "--knn-scale": "1.15",
    },
    " .jp-RenderedHTMLCommon table": {"font-size": "20px"},
    " .jp-RenderedHTMLCommon p": {"margin-bottom": "0.6em"},
    " .jp-CodeCell.jp-deck-mod-onscreen": {"padding-bottom": "6px"},
    # A deck hides borders, and a slider's handle is nothing but a border.
    " .noUi-handle": {"background": "var(--jp-brand-color1)"},
    # Room to scroll past the last cell would let a slide scroll out of its own frame.
    " .jp-WindowedPanel-outer::after": {"display": "none !important"},
    " .jp-OutputArea-promptOverlay": {"display": "none"},
}

DECK_METADATA = {
    "@deathbeds/jupyterlab-fonts": {
        "styles": {":root": {f"&.jp-Deck{selector}": rule for selector, rule in RULES.items()}}
    }
}
