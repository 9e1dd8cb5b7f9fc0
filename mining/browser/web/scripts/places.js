// Where each kind of record is shown. A task's place holds a digest of its grids, so that a link
// follows the puzzle and not an id that another may take.

import { tasks } from "arcmine/data.js";

export const ofTheme = ({ key }) => [["themes", key], {}];
export const ofCluster = ({ key }) => [["clusters", key], {}];
export const ofPattern = ({ name }) => [["patterns", name], {}];
export const ofAbstraction = ({ name }) => [["abstractions", name], {}];
export const ofTask = ({ id, digest }, query) => [["tasks", id], { is: digest, ...query }];

export const ofTactic = ({ id, task_id }) =>
  ofTask(tasks.get(task_id) ?? { id: task_id }, { tactic: id });
