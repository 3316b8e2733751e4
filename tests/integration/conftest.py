from gitops_repo import charts, repo  # noqa: F401
