import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { keep } from "../kept/keeper.ts";
import { playerName } from "../kept/settings.ts";
import { t } from "../words/texts.ts";
import { useShell } from "./context.ts";
import { Field } from "./controls.tsx";

/** The server's limit. */
const LONGEST_NAME = 30;

/** A name or a line of chat as the server would take it. Pasted text may hold unseen marks that turn it around. */
export const tidyLine = (typed: string): string =>
  typed
    .replace(/[\u202a-\u202e\u2066-\u2069]/g, "")
    .replace(/\s+/g, " ")
    .trim();

/** It counts letters as a reader does. Where the browser cannot, the server says that the name is too long. */
function cutToLength(typed: string): string {
  const letters = "Segmenter" in Intl ? [...new Intl.Segmenter().segment(typed)] : [];
  return typed.slice(0, letters[LONGEST_NAME]?.index);
}

interface NameFieldProps {
  label: string;
  /** It is shown unless the reader is typing in the field. */
  value: string;
  /** The field's name in its form. */
  name?: string;
  isRequired?: boolean;
  /** Hears of each letter. */
  onName?: (name: string) => void;
}

export function NameField({ label, value, name = "name", isRequired, onName }: NameFieldProps): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    if (input.current && input.current !== document.activeElement) input.current.value = value;
  }, [value]);
  const onInput = ({ currentTarget }: { currentTarget: HTMLInputElement }): void => {
    const cut = cutToLength(currentTarget.value);
    if (cut !== currentTarget.value) currentTarget.value = cut;
    onName?.(tidyLine(cut));
  };
  return (
    <Field label={label}>
      <input
        ref={input}
        name={name}
        required={isRequired}
        autocomplete="nickname"
        dir="auto"
        maxLength={12 * LONGEST_NAME}
        onInput={onInput}
      />
    </Field>
  );
}

/** The name that the reader plays under. */
export function OwnNameField(): JSX.Element {
  const [{ kept }] = useShell();
  return (
    <NameField label={t("room.name")} value={playerName(kept) ?? ""} onName={(name) => keep("setting", "name", name)} />
  );
}
