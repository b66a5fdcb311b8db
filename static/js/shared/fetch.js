/**
 * @param {string} url
 * @returns {Promise<any>} null if the server is away, or refuses
 */
export async function fetchJson(url) {
  try {
    const response = await fetch(url);
    return response.ok ? await response.json() : null;
  } catch {
    return null;
  }
}
