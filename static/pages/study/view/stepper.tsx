import type { JSX } from "preact";
import { useId } from "preact/hooks";
import { Button } from "../../../ui/controls.tsx";
import { t } from "../../../words/texts.ts";

interface StepperProps {
  name: string;
  label: string;
  value: number;
  range: [min: number, max: number];
  onChange: (value: number) => void;
}

/** A labelled number between a minus and a plus. */
export function Stepper({ name, label, value, range: [min, max], onChange }: StepperProps): JSX.Element {
  const id = useId();
  const change = (wanted: number): void => {
    // An emptied field is on its way to another number.
    if (!Number.isNaN(wanted)) onChange(Math.min(max, Math.max(min, Math.trunc(wanted))));
  };
  return (
    <div class="stepper">
      <label for={id}>{label}</label>
      <Button aria-label={t("setup.less", { name: label })} onPress={() => change(value - 1)}>
        −
      </Button>
      <input
        {...{ id, name, min, max, value }}
        type="number"
        inputmode="numeric"
        onInput={({ currentTarget }) => change(currentTarget.valueAsNumber)}
        onFocus={({ currentTarget }) => currentTarget.select()}
        onBlur={({ currentTarget }) => Object.assign(currentTarget, { value })}
      />
      <Button aria-label={t("setup.more", { name: label })} onPress={() => change(value + 1)}>
        +
      </Button>
    </div>
  );
}
