package table

func (w *walk) readWorkbook(blob) error { return Foreignf("workbooks are not read") }
func (w *walk) readParquet(blob) error  { return Foreignf("Parquet is not read") }
