// The server's routes. Each failure is an Error whose message is a sentence.
import { sentence } from "./dom.js";

const token = new URLSearchParams(location.search).get("token");
const uploadLimit = Number(document.body.dataset.uploadLimit);

async function post(route, query, body, accept, signal) {
  if (body.size > uploadLimit) {
    throw new Error(`This file is larger than the limit of ${uploadLimit / 1e6} MB. Try a smaller copy.`);
  }
  const headers = { Accept: accept };
  if (token) headers.Authorization = `Bearer ${token}`;
  let response;
  try {
    response = await fetch(`${route}?${new URLSearchParams(query)}`, { method: "POST", body, headers, signal });
  } catch (error) {
    if (signal?.aborted) throw error;
    throw new Error("Nothing could be sent. Check that sudokulens serve is still running, and that the file is still there.");
  }
  if (!response.ok) {
    const refusal = await response.json().catch(() => null);
    throw new Error(sentence(refusal?.results?.[0]?.message ?? `the server answered with status ${response.status}`));
  }
  return response;
}

export const view = async (file, query, signal) => (await post("/v1/view", query, file, "application/json", signal)).json();

export const judge = async (board) => (await post("/v1/board", {}, JSON.stringify(board), "application/json")).json();

export const drawn = async (file, query) => (await post("/v1/solve", query, file, "image/*")).blob();
