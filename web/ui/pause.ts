/** Ends the present task, so that the browser can paint and take input between two long steps. */
export const pause = () =>
  new Promise<void>((resume) => {
    // A timer would be held back for a second in a tab that is not in front.
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => resume(port1.close());
    port2.postMessage(null);
  });
