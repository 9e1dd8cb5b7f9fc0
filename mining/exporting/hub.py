"""Uploading an export to the Hugging Face Hub."""

from pathlib import Path

from mining.exporting.layout import DATASET_FILES, MANIFEST, ExportError


def require_token() -> None:
    """Refuse now, before anything is written, an upload that has no token."""
    from huggingface_hub import get_token

    if not get_token():
        raise ExportError("--push needs a Hugging Face token: set HF_TOKEN, or run `hf auth login`")


def push(folder: Path, repo: str, public: bool) -> str:
    """Upload an export as one commit, in place of any earlier one, and return its address."""
    from huggingface_hub import HfApi

    api = HfApi()
    try:
        url = api.create_repo(repo, repo_type="dataset", private=not public, exist_ok=True)
        present = set(api.list_repo_files(url.repo_id, repo_type="dataset")) - {".gitattributes"}
        if present and not present >= {MANIFEST, "tasks/train.parquet"}:
            raise ExportError("it holds other files; name a new repository, or an earlier export")
        api.upload_folder(
            repo_id=url.repo_id,
            repo_type="dataset",
            folder_path=folder,
            delete_patterns=list(DATASET_FILES),
            commit_message="Export from arcmine",
        )
    except Exception as error:  # The client raises its HTTP library's errors besides its own.
        cause = " ".join(str(error).split())
        raise ExportError(f"the export is written, but not uploaded to {repo}: {cause}") from error
    return str(url)
