/** Which page of a list to get. `cursor` is the `next` of the page before. */
export type PageRequest = { limit?: number; cursor?: string | null };

/** The path of one item of a collection. */
const pathIn = (collection: string, idLabel: string) => (id: string) => {
  // An empty id, as from a shell variable that is not set, would give the path of the whole list.
  if (!id) throw new Error(`The ${idLabel} is empty`);
  return `/${collection}/${encodeURIComponent(id)}`;
};

export const taskPath = pathIn('tasks', "task's name");
export const runPath = pathIn('runs', "run's id");
export const recordingPath = pathIn('recordings', "recording's id");
export const proposalPath = pathIn('proposals', "proposal's id");
export const secretPath = pathIn('secrets', "secret's name");
export const tokenPath = pathIn('tokens', "token's name");
export const webhookPath = pathIn('webhooks', "webhook's id");
