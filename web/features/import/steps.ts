/** The dialog's steps, which start together on first use. */
export { Chooser } from "./chooser.tsx";
export { HardwareForm } from "./hardware-form.tsx";
export { Preview } from "./preview.tsx";
export { startReading } from "./reader-worker.ts";
