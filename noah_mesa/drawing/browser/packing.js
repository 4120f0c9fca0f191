// Undoes `packed` of packing.py.
export function unpack(Type, base64) {
  if (Uint8Array.fromBase64) return new Type(Uint8Array.fromBase64(base64).buffer); // only newer browsers
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return new Type(bytes.buffer);
}
