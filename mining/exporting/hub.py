"""Uploading an export to the Hugging Face Hub."""

from pathlib import Path

from mining.exporting.layout import BUNDLE, ExportError


def require_token() -> None:
    """Refuse now, before anything is written, an upload that has no token."""
    from huggingface_hub import get_token

    if not get_token():
        raise ExportError("--push needs a Hugging Face token: set HF_TOKEN, or run `hf auth login`")


def push(folder: Path, files: list[str], repo: str, public: bool) -> str:
    """Upload an export's files as one commit, and return the dataset's address."""
    from huggingface_hub import HfApi

    api = HfApi()
    try:
        url = api.create_repo(repo, repo_type="dataset", private=not public, exist_ok=True)
        api.upload_folder(
            repo_id=url.repo_id,
            repo_type="dataset",
            folder_path=folder,
            allow_patterns=[name for name in files if not name.startswith(f"{BUNDLE}/")],
            commit_message="Export from arcmine",
        )
    except Exception as error:  # The client raises its HTTP library's errors besides its own.
        cause = " ".join(str(error).split())
        raise ExportError(
            f"{folder} is written, but uploading it to {repo} failed: {cause}"
        ) from error
    return str(url)
