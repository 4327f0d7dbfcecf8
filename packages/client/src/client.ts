import { eventCalls, type OpenSocket } from './events.ts';
import { Http, type HttpOptions, type HttpRequest, type HttpResponse } from './http.ts';
import { secretCalls, tokenCalls, webhookCalls } from './routes/access.ts';
import { daemonCalls } from './routes/daemon.ts';
import { desktopCalls } from './routes/desktops.ts';
import { proposalCalls } from './routes/proposals.ts';
import { recordingCalls } from './routes/recordings.ts';
import { runCalls } from './routes/runs.ts';
import { taskCalls } from './routes/tasks.ts';

export interface ClientOptions extends HttpOptions {
  /** Such as `http://127.0.0.1:7377`. It may end in a path, where a proxy serves the daemon under one. */
  url: string;
}

/** How requests and WebSockets reach the daemon. Node and browsers each have their own. */
export interface Transport {
  send(request: HttpRequest): Promise<HttpResponse>;
  openSocket: OpenSocket;
}

/** The routes that need no WebSocket, by resource. */
export const apiRoutes = (http: Http) => ({
  daemon: daemonCalls(http),
  desktops: desktopCalls(http),
  proposals: proposalCalls(http),
  recordings: recordingCalls(http),
  runs: runCalls(http),
  secrets: secretCalls(http),
  tasks: taskCalls(http),
  tokens: tokenCalls(http),
  webhooks: webhookCalls(http),
  /** Gets a file by the link that another answer gave, such as a step's screenshot. */
  download: (link: string) => http.request('GET', link),
});
export type ApiRoutes = ReturnType<typeof apiRoutes>;

export type Client = ApiRoutes & { events: ReturnType<typeof eventCalls> };

export function clientOver({ send, openSocket }: Transport, options: HttpOptions): Client {
  const http = new Http(send, options);
  return { ...apiRoutes(http), events: eventCalls(http, openSocket) };
}
