import type { ComponentChildren, VNode } from 'preact';
import { api, nullIfNotFound } from '../api/client.ts';
import { typeStartsWith, useLive } from '../api/live.ts';

interface Props {
  to: 'runs' | 'recordings';
  id: string;
  /** Follows the words if this daemon does not have it, as in "since deleted". */
  otherwise: string;
  children: ComponentChildren;
}

/** A link to something that may have been deleted, or belong to another daemon. It is then plain text. */
export function LinkIfFound({ to, id, otherwise, children }: Props): VNode {
  const isFound = () => api()[to].get(id).then(Boolean, nullIfNotFound);
  const { data: found } = useLive([to, id], isFound, typeStartsWith('run.deleted', 'recording.deleted'));
  if (found) return <a href={`#/${to}/${id}`}>{children}</a>;
  return (
    <span>
      {children}
      {found === null && `, ${otherwise}`}
    </span>
  );
}
