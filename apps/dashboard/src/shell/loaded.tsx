import { RefusedError } from '@reprise/client';
import type { ComponentChildren, VNode } from 'preact';
import type { Live } from '../api/live.ts';
import { Icon } from '../ui/icon.tsx';
import { Empty } from '../ui/parts.tsx';

/** Shows its children once there is data, and else why there is none. */
export function Loaded<T>({ from, children }: { from: Live<T>; children(data: T): ComponentChildren }): VNode {
  const { data, error } = from;
  const gone = error instanceof RefusedError && error.status === 404;
  if (data !== undefined && !gone) return <>{children(data)}</>;
  if (error) {
    return (
      <Empty icon="alert" title={gone ? 'Not found' : 'This could not be loaded'}>
        {error.message}. {gone && 'It may have been deleted, or belong to another daemon.'}
      </Empty>
    );
  }
  return (
    <p class="loading" role="status">
      <Icon name="spinner" /> Loading
    </p>
  );
}

interface PagerProps {
  /** The link to the page at this cursor, or to the first. */
  linkTo(cursor?: string): string;
  cursor: string | null;
  next: string | null;
}

export const Pager = ({ linkTo, cursor, next }: PagerProps): VNode | null =>
  cursor || next ? (
    <nav class="actions" aria-label="Pages">
      {cursor && (
        <a class="button" href={`#${linkTo()}`}>
          Newest
        </a>
      )}
      {next && (
        <a class="button" href={`#${linkTo(next)}`}>
          Older
        </a>
      )}
    </nav>
  ) : null;
