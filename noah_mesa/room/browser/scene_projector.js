// For a model that has nothing to hide from the class.

import { startProjector } from "./projector.js";

startProjector();
