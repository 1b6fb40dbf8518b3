import { find } from "../ui/dom.js";

find("#unsubscribe", HTMLFormElement).submit();
