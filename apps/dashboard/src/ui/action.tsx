// Buttons and forms that call the daemon. Each takes one press at a time, and shows why it was refused.
import type { ComponentChildren, VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { Dialog } from './dialog.tsx';
import { Icon, type IconName } from './icon.tsx';
import { ErrorCallout } from './parts.tsx';

function useAction() {
  const working = useRef(false);
  const [state, setState] = useState<{ busy?: boolean; error?: Error }>({});
  async function act(work: () => Promise<unknown>): Promise<void> {
    if (working.current) return;
    working.current = true;
    setState({ busy: true });
    setState(
      await work().then(
        () => ({}),
        (error: Error) => ({ error }),
      ),
    );
    working.current = false;
  }
  return { ...state, act, clear: () => setState({}) };
}

/** Gives the value of a form's field by its name. */
export type FieldReader = (name: string) => string;

interface FormProps {
  submit: string;
  danger?: boolean;
  /** Other buttons, beside the one that submits. */
  beside?: ComponentChildren;
  onSubmit(field: FieldReader, data: FormData): Promise<unknown>;
  children?: ComponentChildren;
}

export function Form({ submit, danger, beside, onSubmit, children }: FormProps): VNode {
  const { busy, error, act } = useAction();
  return (
    <form
      class="stack"
      onSubmit={(event) => {
        event.preventDefault();
        const data = new FormData(event.currentTarget);
        void act(() => onSubmit((name) => String(data.get(name) ?? ''), data));
      }}
    >
      {children}
      <ErrorCallout error={error} />
      <div class="actions">
        {beside}
        <button type="submit" class={danger ? 'danger' : 'primary'} aria-disabled={busy}>
          {busy && <Icon name="spinner" />}
          {submit}
        </button>
      </div>
    </form>
  );
}

interface ButtonProps {
  label: string;
  icon?: IconName;
  kind?: 'primary' | 'danger' | 'quiet';
}

type ActionButtonProps = ButtonProps & { onPress(): Promise<unknown>; children?: ComponentChildren };

/** Its children stand before its label. */
export function ActionButton({ label, icon, kind, onPress, children }: ActionButtonProps): VNode {
  const { busy, error, act, clear } = useAction();
  return (
    <>
      <button type="button" class={kind} aria-disabled={busy} onClick={() => act(onPress)}>
        {icon && <Icon name={busy ? 'spinner' : icon} />}
        {children}
        {label}
      </button>
      {error && (
        <Dialog title={`${label}: that did not work`} onClose={clear}>
          <ErrorCallout error={error} />
        </Dialog>
      )}
    </>
  );
}

type DialogButtonProps = ButtonProps & { title: string; children(close: () => void): ComponentChildren };

/** A button that opens a dialog. Screen readers get the title too, which tells one row's button from the next. */
export function DialogButton({ label, icon, kind, title, children }: DialogButtonProps): VNode {
  const [open, setOpen] = useState(false);
  const close = () => setOpen(false);
  return (
    <>
      <button type="button" class={kind} title={title} aria-haspopup="dialog" onClick={() => setOpen(true)}>
        {icon && <Icon name={icon} />}
        {label}
      </button>
      {open && (
        <Dialog title={title} onClose={close}>
          {children(close)}
        </Dialog>
      )}
    </>
  );
}

export const DeleteButton = ({
  what,
  effect,
  onPress,
}: {
  what: string;
  effect: string;
  onPress(): Promise<unknown>;
}): VNode => (
  <DialogButton label="Delete" title={`Delete this ${what}?`}>
    {() => (
      <Form submit={`Delete the ${what}`} danger onSubmit={onPress}>
        <p>{effect}</p>
      </Form>
    )}
  </DialogButton>
);
