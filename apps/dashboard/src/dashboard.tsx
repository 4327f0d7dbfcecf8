import { render } from 'preact';
import { credentials, getBlob } from './api/client.ts';
import { Shell } from './shell/shell.tsx';
import { SignIn, signInByLink } from './shell/sign-in.tsx';
import { Pictures } from './ui/picture.tsx';
import './styles/base.css';
import './styles/parts.css';
import './styles/run.css';
import './styles/pages.css';

const loadPicture = async (link: string) => URL.createObjectURL(await getBlob(link));

function show(error?: Error): void {
  const { token } = credentials;
  render(
    <Pictures.Provider value={loadPicture}>
      {token ? <Shell key={token} token={token} /> : <SignIn error={error} />}
    </Pictures.Provider>,
    document.getElementById('app') as HTMLElement,
  );
}

const enter = () => signInByLink().then(() => show(), show);

credentials.addEventListener('change', () => show());
addEventListener('hashchange', enter);
void enter();
