// Asks for the password that a server may want before it stores a room.

import type { JSX } from "preact";
import { errorText, t } from "../words/texts.ts";
import { useShell } from "./context.ts";
import { Button, Field, Form } from "./controls.tsx";
import { make } from "./making.tsx";
import { Sheet } from "./sheet.tsx";
import type { Order } from "./shell.ts";

interface PasswordFormProps {
  why: string;
  /** The button's. */
  label: string;
  wasWrong: boolean;
  onSubmit(password: string): void;
}

export function PasswordForm({ why, label, wasWrong, onSubmit }: PasswordFormProps): JSX.Element {
  return (
    <Form look="password-form" onSubmit={(typed) => onSubmit(typed("password"))}>
      <p id="password-note" class={wasWrong ? "problem" : ""} role={wasWrong ? "alert" : undefined}>
        {wasWrong ? errorText("bad_password") : why}
      </p>
      <Field label={t("password.label")}>
        <input
          type="password"
          name="password"
          autocomplete="current-password"
          required
          autofocus
          aria-invalid={wasWrong}
          aria-describedby="password-note"
        />
      </Field>
      <Button type="submit" look="primary">
        {label}
      </Button>
    </Form>
  );
}

export function PasswordSheet({ order, wasWrong }: { order: Order; wasWrong: boolean }): JSX.Element {
  const [state, dispatch] = useShell();
  const submit = (password: string): void => {
    dispatch({ type: "close" });
    make({ state, dispatch }, order, password);
  };
  return (
    <Sheet look="password" heading={t("room.new_game")}>
      <PasswordForm why={t("password.why")} label={t("room.sit")} wasWrong={wasWrong} onSubmit={submit} />
    </Sheet>
  );
}
