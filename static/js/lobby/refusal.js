import { toast } from "../ui/toast.js";

/**
 * Say why a game could not start, or go to the sign-in page where that is the remedy.
 * @param {{code: string, message: string}} refusal
 */
export function explainRefusal({ code, message }) {
  if (code === "guests_off") location.assign("/accounts/login/");
  else toast(message, "bad");
}
