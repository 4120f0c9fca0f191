// Gives a file to one of a part's orders. One byte too many is enough for Python to refuse it.
export async function sendFile(part, order, file, limit) {
  if (file) part.order([order, file.name], [await file.slice(0, limit + 1).arrayBuffer()]);
}

// Sends the file that was chosen in an <input type="file">.
export const uploading = {
  methods: {
    async upload({ target }) {
      await sendFile(this, "upload", target.files[0], this.offer.limit);
      target.value = ""; // so that the same file, once mended, can be chosen again
    },
  },
};
