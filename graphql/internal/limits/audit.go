package limits

// auditCost prices reading every page's text, and matching each URL pattern against the findings.
func auditCost(args arguments) float64 {
	settings, _ := args["settings"].(map[string]any)
	count := lengthOf(args["filter"], "urls") + lengthOf(settings, "ignore")
	checks, _ := settings["checks"].([]any)
	for _, check := range checks {
		count += lengthOf(check, "ignore")
	}
	return textCost + stepCost*float64(count+lengthOf(settings["checks"], "ignore"))
}

// lengthOf returns the length of a list in an input object. A client may send one object in place of a list of them.
func lengthOf(input any, field string) int {
	object, _ := input.(map[string]any)
	list, _ := object[field].([]any)
	return len(list)
}
