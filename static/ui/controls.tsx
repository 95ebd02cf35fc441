// The few controls that every page shares.

import type { ButtonHTMLAttributes, ComponentChildren, JSX } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { Icon, type IconName } from "./icons.tsx";

/** For an attribute that counts by being there: `data-last={flag(isLast)}`. */
export const flag = (isSet: unknown): "" | undefined => (isSet ? "" : undefined);

interface ButtonProps extends ButtonHTMLAttributes<HTMLButtonElement> {
  /** Names it for the style sheets and the tests. */
  action?: string;
  /** Classes besides `button`, such as `primary`. */
  look?: string;
  icon?: IconName;
  /** Unlike `disabled`, this keeps the keyboard's focus. */
  isIdle?: boolean;
  onPress?: () => void;
}

export function Button({ action, look, icon, isIdle, onPress, children, ...rest }: ButtonProps): JSX.Element {
  return (
    <button
      type="button"
      class={look ? `button ${look}` : "button"}
      data-action={action}
      aria-disabled={isIdle}
      onClick={() => isIdle || onPress?.()}
      {...rest}
    >
      {icon && <Icon name={icon} />}
      {children}
    </button>
  );
}

/** A button that shows only a picture. */
export function Tool({ label, ...rest }: ButtonProps & { label: string }): JSX.Element {
  return <Button class="tool" aria-label={label} title={label} {...rest} />;
}

/** A line for saying what went wrong. It takes no room until it has text, and then comes into view. */
export function Problem({ text }: { text?: string | false | null }): JSX.Element {
  const line = useRef<HTMLParagraphElement>(null);
  useLayoutEffect(() => {
    if (text) line.current?.scrollIntoView({ block: "nearest" });
  }, [text]);
  return (
    <p class="problem" role="alert" ref={line}>
      {text || null}
    </p>
  );
}

export function Field({ label, children }: { label: string; children: ComponentChildren }): JSX.Element {
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: the control is among the children.
    <label class="field">
      <span>{label}</span>
      {children}
    </label>
  );
}

interface SegmentsProps<Value> {
  legend: string;
  choices: { value: Value; label: ComponentChildren }[];
  chosen: Value;
  onChoose: (value: Value) => void;
  /** Names it for the style sheets and the tests. */
  option?: string;
}

/** Radio buttons side by side. */
export function Segments<Value>({ legend, choices, chosen, onChoose, option }: SegmentsProps<Value>): JSX.Element {
  const name = useId();
  return (
    <fieldset class="segments" data-option={option}>
      <legend>{legend}</legend>
      <div>
        {choices.map(({ value, label }) => (
          <label key={`${value}`}>
            <input
              type="radio"
              name={name}
              value={`${value}`}
              checked={value === chosen}
              onChange={() => onChoose(value)}
            />
            <span>{label}</span>
          </label>
        ))}
      </div>
    </fieldset>
  );
}

interface FormProps {
  look?: string;
  /** Gives the text of a field by its name. What is being typed is the one thing that the state does not hold. */
  onSubmit: (typed: (name: string) => string) => void;
  children: ComponentChildren;
}

export function Form({ look, onSubmit, children }: FormProps): JSX.Element {
  const submit = (event: Event): void => {
    event.preventDefault();
    const fields = new FormData(event.currentTarget as HTMLFormElement);
    onSubmit((name) => `${fields.get(name) ?? ""}`);
  };
  return (
    <form class={look} onSubmit={submit}>
      {children}
    </form>
  );
}
