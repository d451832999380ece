import js from "@eslint/js";

// Undefined names are left to tsc, which knows those of the browser and of Node.
export default [js.configs.recommended, { rules: { "no-undef": "off", eqeqeq: "error" } }];
