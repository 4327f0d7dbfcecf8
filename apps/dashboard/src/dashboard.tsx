import { render } from 'preact';
import { api, credentials, nullIfNotFound, objectUrlOf } from './api/client.ts';
import { Shell } from './shell/shell.tsx';
import { SignIn, signInByLink } from './shell/sign-in.tsx';
import { PictureLoader } from './ui/picture.tsx';
import './styles/base.css';
import './styles/parts.css';
import './styles/run.css';
import './styles/pages.css';

const loadPicture = (link: string) => api().download(link).then(objectUrlOf, nullIfNotFound);

function show(error?: Error): void {
  const { token } = credentials;
  render(
    <PictureLoader.Provider value={loadPicture}>
      {token ? <Shell key={token} token={token} /> : <SignIn error={error} />}
    </PictureLoader.Provider>,
    document.getElementById('app') as HTMLElement,
  );
}

const signInAndShow = () => signInByLink().then(() => show(), show);

credentials.addEventListener('change', () => show());
addEventListener('hashchange', signInAndShow);
void signInAndShow();
