import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { t } from "../words/texts.ts";
import { Call } from "./call.tsx";
import { useShell } from "./context.ts";
import { Button, Tool } from "./controls.tsx";
import { useShield } from "./taps.ts";

const CONTROLS = ":is(a[href], button, input, select, textarea, summary, [tabindex]):not(:disabled)";

/** Safari before 15.4 and Firefox before 98 have none, so there this file does the little that the page needs. */
const hasDialogs = (): boolean => "showModal" in document.createElement("dialog");

function controlsIn(dialog: HTMLElement): HTMLElement[] {
  return [...dialog.querySelectorAll<HTMLElement>(CONTROLS)].filter((one) => one.offsetParent);
}

/** Gives the way to close it again. */
function imitateModal(dialog: HTMLElement): () => void {
  const keepTabInside = (event: KeyboardEvent): void => {
    if (event.key !== "Tab") return;
    event.preventDefault();
    const order = event.shiftKey ? controlsIn(dialog).reverse() : controlsIn(dialog);
    const after = order.slice(order.indexOf(document.activeElement as HTMLElement) + 1);
    // Some refuse the focus, such as those in closed details.
    for (const next of [...after, ...order]) {
      next.focus();
      if (next === document.activeElement) return;
    }
  };
  for (const [name, value] of Object.entries({ open: "", role: "dialog", "aria-modal": "true" })) {
    dialog.setAttribute(name, value);
  }
  (dialog.querySelector<HTMLElement>("[autofocus]") ?? controlsIn(dialog)[0])?.focus();
  addEventListener("keydown", keepTabInside, true);
  return () => removeEventListener("keydown", keepTabInside, true);
}

interface SheetProps {
  /** A class to style it by. */
  look: string;
  heading: string;
  /** Names what its controls are, if that can change while it is open. They are then shielded afresh. */
  content?: string;
  children: ComponentChildren;
}

/** A sheet at the foot of a phone, and a card on a larger screen. It is open for as long as it is drawn. */
export function Sheet({ look, heading, content, children }: SheetProps): JSX.Element {
  const [, dispatch] = useShell();
  const sheet = useShield<HTMLDialogElement>(content || look);
  useLayoutEffect(() => {
    const [dialog, opener] = [sheet.current as HTMLDialogElement, document.activeElement];
    const close = hasDialogs() ? () => dialog.close() : imitateModal(dialog);
    if (hasDialogs()) dialog.showModal();
    return () => {
      close();
      if (opener instanceof HTMLElement) opener.focus({ preventScroll: true });
    };
  }, []);
  const close = (): void => dispatch({ type: "close" });
  // The body covers the dialog, so only a click outside it has such a target.
  const onClick = ({ target, currentTarget }: Event): void => {
    if (target === currentTarget && !sheet.current?.hasAttribute("data-fresh")) close();
  };
  // Android's Back closes a dialog by itself. The event also comes, late, for one that is no longer drawn.
  const onClose = ({ target }: Event): unknown => (target as Node).isConnected && close();
  return (
    <>
      {!hasDialogs() && <div class="backdrop" aria-hidden="true" onClick={onClick} />}
      {/* biome-ignore lint/a11y/useKeyWithClickEvents: Escape does the same. */}
      <dialog class={`sheet ${look}`} aria-label={heading} ref={sheet} onClick={onClick} onClose={onClose}>
        <div class="sheet-body">
          <header>
            <h2>{heading}</h2>
            <Tool action="close" icon="close" label={t("sheet.close")} onPress={close} />
          </header>
          {children}
          {/* Behind a sheet it could not be tapped. */}
          <Call />
        </div>
      </dialog>
    </>
  );
}

/** Asks before something that cannot be undone, and closes either way. */
export function ConfirmSheet(props: { label: string; warning: string; onConfirm: () => void }): JSX.Element {
  const [, dispatch] = useShell();
  const confirm = (): void => {
    dispatch({ type: "close" });
    props.onConfirm();
  };
  return (
    <Sheet look="confirm" heading={props.label}>
      <p>{props.warning}</p>
      <Button look="grave" action="confirm" onPress={confirm}>
        {props.label}
      </Button>
      <Button autofocus onPress={() => dispatch({ type: "close" })}>
        {t("menu.cancel")}
      </Button>
    </Sheet>
  );
}
