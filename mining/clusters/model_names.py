"""Asking a model to name the clusters."""

import logging

from mining.clusters.catalog import show_cluster
from mining.clusters.describing import exemplars
from mining.clusters.errors import ClusterError
from mining.clusters.naming import USER, Naming, checked_name
from mining.common.progress import Progress
from mining.runs import DRY, model_settings, recorded_run
from mining.store import Change, Store
from mining.store.rows.clusters import ClusterRow
from mining.store.rows.runs import RunRow
from mining.workers import Failure
from reasoner.hints import Tactic
from reasoner.llm_solvers.short_replies import read_name
from reasoner.models import Message, Models, Reply, Request, Role
from reasoner.prompts import render

SHOWN = 15
"""The most tactics of a cluster that a model is shown."""

log = logging.getLogger(__name__)


def name_with_model(store: Store, models: Models, progress: Progress) -> None:
    """Have the commentary model name each cluster that neither it nor the user has named."""
    if not models.has(Role.COMMENTARY):
        log.warning("No model has the commentary role, so none names the clusters")
        return
    origin, naming = models.name(Role.COMMENTARY), Naming.read(store)
    earlier = [row for row in store.read(RunRow, command="cluster") if DRY not in row.settings]
    last = max(earlier, key=lambda row: row.started, default=None)
    new = []
    with recorded_run(store, "cluster", None, model_settings(models), models) as run:
        # Names given with other settings are asked for again. Saved replies make that resumable.
        is_current = last and (last.id, last.status) == (run.id, "finished")
        kept = (USER, origin) if is_current else (USER,)
        due = [row for row in naming.clusters if row.named_by not in kept]
        requests = {row.id: _request(store, row) for row in due}
        replies = run.ask(lambda id: models.ask(requests[id]), requests)
        for id, reply in progress.track(replies, "Naming clusters", len(due)):
            try:
                if reply is not None:
                    new.append(naming.membership.name_row(id, _name_in(reply), origin))
            except ClusterError as error:
                log.warning("Cluster %d keeps its name: %s", id, error)
            run.write(Change())
        run.complete = len(new) == len(due)
        if run.stopped:
            log.warning("%d clusters keep their names: %s", len(due) - len(new), run.stopped)

    naming = Naming.read(store)  # The user may have renamed some meanwhile.
    home = naming.membership.home
    outdated = {None, *map(home, new)}
    old = [row for row in naming.given if row.origin != USER and home(row) in outdated]
    store.apply(naming.change(old, new))


def _request(store: Store, cluster: ClusterRow) -> Request:
    members = show_cluster(cluster.id, db=store).members
    # From the center to the edge, so that the name covers the whole cluster.
    shown = exemplars(members[:: max(1, len(members) // SHOWN)], SHOWN)
    tactics = [Tactic(one.heading, one.description) for one in shown]
    prompt = render("cluster_name", tactics=tactics, functions=cluster.dsl_functions)
    return Request(Role.COMMENTARY, (Message("user", prompt),), purpose="cluster name")


def _name_in(reply: Reply | Failure) -> str:
    if isinstance(reply, Failure):
        raise ClusterError(reply.reason)
    if not reply.ok:
        raise ClusterError(reply.problem)
    return checked_name(read_name(reply.text))
