package limits

// patterns counts the URL patterns of a search for links, each of which is matched against every page.
func patterns(args arguments) (count float64) {
	for _, name := range []string{"from", "notFrom", "to"} {
		list, _ := args[name].([]any)
		count += float64(len(list))
	}
	return count
}
