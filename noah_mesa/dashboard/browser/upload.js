// Sends the file that was chosen in an <input type="file">.
export const uploading = {
  methods: {
    async upload(event) {
      const [file] = event.target.files;
      if (!file) return;
      // One byte too many is enough for Python to refuse it.
      const bytes = await file.slice(0, this.offer.limit + 1).arrayBuffer();
      event.target.value = ""; // so that the same file, once mended, can be chosen again
      this.order(["upload", file.name], [bytes]);
    },
  },
};
