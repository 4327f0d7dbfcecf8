import { RefusedError } from '@reprise/client';
import type { VNode } from 'preact';
import { api, credentials } from '../api/client.ts';
import { Form } from '../ui/action.tsx';
import { Brand } from '../ui/icon.tsx';
import { ErrorCallout, Field } from '../ui/parts.tsx';
import { useTitle } from './route.ts';

async function signIn(token: string): Promise<void> {
  const wrong = new Error('This is not a token of this daemon');
  if (!/^[!-~]+$/.test(token)) throw wrong;
  await api(token)
    .daemon.about()
    .catch((error: unknown) => {
      throw error instanceof RefusedError && error.status === 401 ? wrong : error;
    });
  credentials.set(token);
}

/** Signs in with the `#ticket=` or `#token=` of the page's address, if it has one, and removes it from the address. */
export async function signInByLink(): Promise<void> {
  const [, kind, value] = /^#(ticket|token)=(.+)$/.exec(location.hash) ?? [];
  if (!value) return;
  location.replace('#/');
  if (kind === 'token') return signIn(decodeURIComponent(value));
  credentials.set(await api(null).daemon.redeemSignInTicket(value));
}

export function SignIn({ error }: { error?: Error }): VNode {
  useTitle('Sign in');
  return (
    <main class="sign-in">
      <Brand />
      <div class="card padded stack">
        <h1>Sign in</h1>
        <ErrorCallout error={error} />
        <p class="muted">
          Run <code>reprise open</code>, or paste the token. It is in <code>~/.local/share/reprise/token</code> on the
          daemon's machine.
        </p>
        <Form submit="Sign in" onSubmit={(field) => signIn(field('token').trim())}>
          <Field label="Token">
            <input name="token" type="password" autocomplete="current-password" required />
          </Field>
        </Form>
      </div>
    </main>
  );
}
