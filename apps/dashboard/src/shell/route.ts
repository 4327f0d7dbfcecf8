import { useEffect, useState } from 'preact/hooks';

/** The route is in the URL's fragment, as in `#/runs?status=failed`, so that it cannot clash with a path of the API. */
export interface Route {
  parts: string[];
  query: URLSearchParams;
}

/** A part that is not valid percent-encoding stays as it is, and then names nothing that the daemon has. */
function decodePart(part: string): string {
  try {
    return decodeURIComponent(part);
  } catch {
    return part;
  }
}

function currentRoute(): Route {
  const [path = '', query] = location.hash.slice(1).split('?');
  return { parts: path.split('/').filter(Boolean).map(decodePart), query: new URLSearchParams(query) };
}

export function useRoute(): Route {
  const [route, setRoute] = useState(currentRoute);
  useEffect(() => {
    const update = () => setRoute(currentRoute());
    addEventListener('hashchange', update);
    update();
    return () => removeEventListener('hashchange', update);
  }, []);
  return route;
}

export function navigate(path: string): void {
  location.hash = path;
}

/** Like `navigate`, but Back does not return to this page, as after its subject was deleted. */
export function leaveFor(path: string): void {
  location.replace(`#${path}`);
}

/** Values that are empty are left out. */
export function withQuery(path: string, values: Record<string, string | null | undefined>): string {
  const query = new URLSearchParams(Object.entries(values).filter((it): it is [string, string] => Boolean(it[1])));
  return query.size ? `${path}?${query}` : path;
}

export function useTitle(title: string | undefined): void {
  useEffect(() => {
    document.title = title ? `${title} · Reprise` : 'Reprise';
  }, [title]);
}
