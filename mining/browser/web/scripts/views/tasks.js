// The gallery of tasks.

import { abstractionsOf, tasks } from "arcmine/data.js";
import { exclusionOfTask } from "arcmine/exclusions.js";
import { listView } from "arcmine/search/view.js";
import { command } from "arcmine/widgets.js";
import { number } from "arcmine/words.js";

const programsOf = ({ programs, python_programs }) =>
  [
    !programs && "none",
    programs > python_programs && "DSL",
    python_programs > 0 && "ordinary Python",
    programs > 1 && "several",
  ].filter(Boolean);

const FILTERS = [
  { key: "corpus", title: "Corpus", valuesOf: ({ group }) => [group.corpus] },
  { key: "programs", title: "Programs", valuesOf: ({ group }) => programsOf(group) },
  { key: "source", title: "Source", valuesOf: ({ group }) => group.sources },
  { key: "license", title: "License", valuesOf: ({ group }) => group.licenses },
  { key: "pattern", title: "Pattern", valuesOf: ({ group }) => group.holds },
  {
    key: "abstraction",
    title: "Abstraction",
    valuesOf: ({ id }) => abstractionsOf(id).map(({ name }) => name),
  },
  { key: "parent", title: "Parent", valuesOf: ({ group }) => group.parents },
  { key: "hints", title: "Hints", valuesOf: (task) => [exclusionOfTask(task) ?? "allowed"] },
];

export function tasksView(query) {
  const all = [...tasks.values()];
  const full = all.filter((task) => task.full).length;
  const solved = all.filter((task) => task.group.programs).length;
  const lead = [
    `With a verified program: ${number(solved)} of ${number(all.length)}.`,
    full < all.length && [
      ` This file holds ${number(full)} in full; `,
      command("arcmine browse --serve"),
      " shows them all.",
    ],
  ];
  return listView("tasks", all, query, { lead: [lead], filters: FILTERS });
}
