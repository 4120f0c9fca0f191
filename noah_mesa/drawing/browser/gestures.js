// Taps, drags and pinches on an element, by finger or mouse. All lengths are CSS pixels from its top left corner.

const SLACK = { mouse: 4, finger: 10 }; // pixels that a tap may slip
const WHEEL_PIXELS = 400; // to zoom by a factor of e
const LINE_PIXELS = 30; // some wheels count lines

const gap = ([x, y], [otherX, otherY]) => Math.hypot(otherX - x, otherY - y);
const middle = (points) => [0, 1].map((axis) => points.reduce((sum, point) => sum + point[axis], 0) / points.length);

// Returns a function that stops watching. Every option may be left out.
//   tap(x, y, byFinger)    A press that has not moved. A pen counts as a mouse.
//   drag(dx, dy, byFinger) How far the mouse, a finger or the middle of two fingers has moved since the last call.
//   pinch(factor, [x, y])  Two fingers have spread by this factor about this point, or the wheel has turned there.
//   scrolls                If true, one finger scrolls the page, and it takes two to drag. It is true if there is no `drag`.
//   wheel                  If false, the wheel scrolls the page.
export function watchGestures(element, { tap, drag, pinch, scrolls = !drag, wheel = true }) {
  const held = new Map(); // where each pointer that is down was last reported
  let isTap = false;

  function placeOf({ clientX, clientY }) {
    const { left, top } = element.getBoundingClientRect();
    return [clientX - left, clientY - top];
  }

  function press(event) {
    if (event.isPrimary) held.clear(); // in case the end of the last gesture never came
    isTap = !held.size;
    held.set(event.pointerId, placeOf(event));
    element.setPointerCapture(event.pointerId);
  }

  function move(event) {
    if (!held.has(event.pointerId)) return;
    const byFinger = event.pointerType === "touch";
    if (isTap && gap(held.get(event.pointerId), placeOf(event)) < SLACK[byFinger ? "finger" : "mouse"]) return;
    isTap = false;
    const before = [...held.values()].slice(0, 2);
    held.set(event.pointerId, placeOf(event));
    const after = [...held.values()].slice(0, 2);
    if (byFinger && scrolls && held.size === 1) return;
    const [from, to] = [middle(before), middle(after)];
    drag?.(to[0] - from[0], to[1] - from[1], byFinger);
    if (held.size > 1 && gap(...before) && gap(...after)) pinch?.(gap(...after) / gap(...before), to);
  }

  function release(event) {
    if (held.delete(event.pointerId) && isTap) tap?.(...placeOf(event), event.pointerType === "touch");
  }

  function turn(event) {
    if (!pinch || !wheel) return;
    event.preventDefault();
    pinch(Math.exp((-event.deltaY * (event.deltaMode ? LINE_PIXELS : 1)) / WHEEL_PIXELS), placeOf(event));
  }

  // `touch-action` cannot say "one finger but not two", so the browser would scroll with both.
  function keepTwoFingers(event) {
    if (event.targetTouches.length > 1 && event.cancelable && (drag || pinch)) event.preventDefault();
  }

  const listeners = {
    pointerdown: press,
    pointermove: move,
    pointerup: release,
    pointercancel: (event) => held.delete(event.pointerId), // the browser has begun to scroll
    wheel: turn,
    touchstart: keepTwoFingers,
    touchmove: keepTwoFingers,
  };
  const watch = new AbortController();
  for (const [name, listener] of Object.entries(listeners)) {
    element.addEventListener(name, listener, { passive: false, signal: watch.signal });
  }
  const { touchAction } = element.style;
  element.style.touchAction = scrolls ? "pan-x pan-y" : "none";
  return () => {
    watch.abort();
    element.style.touchAction = touchAction;
  };
}
