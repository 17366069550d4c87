const KEY = "plainquery.credential";

/** The key or token that this browser signs in with. It lasts as long as the tab, unless its owner asked for more. */
export const credential = {
  get: () => sessionStorage.getItem(KEY) ?? localStorage.getItem(KEY),

  /**
   * @param {string} secret
   * @param {boolean} lasting
   */
  set: (secret, lasting) => (lasting ? localStorage : sessionStorage).setItem(KEY, secret),

  forget() {
    sessionStorage.removeItem(KEY);
    localStorage.removeItem(KEY);
  },
};
