import type { TaskDraft } from '@reprise/schema';

/** A recorded secret has a key such as `password2`, and the name of its field as its description. */
export const paramLabelsOf = ({ params = {} }: Pick<TaskDraft, 'params'>): ReadonlyMap<string, string> =>
  new Map(
    Object.entries(params).flatMap(([name, { secret, description }]) =>
      secret && description && /^password\d*$/.test(name) ? [[name, description]] : [],
    ),
  );
