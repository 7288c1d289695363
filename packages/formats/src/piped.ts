/** What `fill` writes, as it is asked for. If `fill` fails, so does the reading. */
export async function* piped(
  fill: (sink: WritableStream<Uint8Array>) => Promise<unknown>,
): AsyncGenerator<Uint8Array> {
  let fail = (_: unknown) => {};
  const { readable, writable } = new TransformStream<Uint8Array, Uint8Array>({
    start(controller) {
      fail = (error) => controller.error(error);
    },
  });
  const filling = fill(writable);
  filling.catch(fail);
  yield* readable as unknown as AsyncIterable<Uint8Array>;
  await filling;
}
