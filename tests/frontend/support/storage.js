/** The Web Storage interface, which Node lacks, with a quota in characters. */
export class MemoryStorage {
  items = new Map();
  quota = Infinity;

  get length() {
    return this.items.size;
  }

  get used() {
    return [...this.items].reduce((sum, [key, value]) => sum + key.length + value.length, 0);
  }

  key(index) {
    return [...this.items.keys()][index] ?? null;
  }

  getItem(key) {
    return this.items.get(key) ?? null;
  }

  setItem(key, value) {
    const growth = value.length - (this.items.get(key)?.length ?? -key.length);
    if (growth > 0 && this.used + growth > this.quota) throw new DOMException("Full", "QuotaExceededError");
    this.items.set(key, value);
  }

  removeItem(key) {
    this.items.delete(key);
  }
}
