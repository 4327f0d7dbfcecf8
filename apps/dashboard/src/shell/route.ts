import { useEffect, useState } from 'preact/hooks';

/** The page's place is in its fragment, such as `#/runs?status=failed`, which keeps it apart from the API's paths. */
export interface Route {
  parts: string[];
  query: URLSearchParams;
}

function current(): Route {
  const [path = '', query] = location.hash.slice(1).split('?');
  return { parts: path.split('/').filter(Boolean), query: new URLSearchParams(query) };
}

export function useRoute(): Route {
  const [route, setRoute] = useState(current);
  useEffect(() => {
    const update = () => setRoute(current());
    addEventListener('hashchange', update);
    update();
    return () => removeEventListener('hashchange', update);
  }, []);
  return route;
}

export function go(path: string): void {
  location.hash = path;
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
