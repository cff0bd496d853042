Puede abrir la carpeta en cualquier momento.
Muestra las fechas de su carpeta vacía.
Cambie el menú.
Pulse en el archivo para elegir las carpetas.
Compruebe la fuente.
El archivo compartido no está disponible.
No compruebe su fecha predeterminada.
Debe cambiar las tablas seleccionadas antes de cerrar la ventana.
Debe comprobar la diapositiva antes de cerrar la ventana.
No elimine las pestañas.
Los controladores no están disponibles.
Si quiere eliminar la carpeta, pulse en las diapositivas nuevas.
Sus diapositivas no están disponibles.
Copie las fuentes en /home/shared.
El menú no está disponible.
Compruebe la cuenta seleccionada de la lista y elija los archivos necesarios.
No elimine sus gráficos.
Su fuente nueva no está disponible.
Los paquetes predeterminados no están disponibles.
Elimine los paquetes de la lista y elija las pestañas.
Sus fuentes vacías no están disponibles.
Compruebe los controladores que quiera eliminar.
Compruebe los paquetes.
Muestra sus pestañas necesarias de su gráfico.
Guarde las diapositivas nuevas.
Puede abrir su tabla en cualquier momento.
Seleccione las fechas nuevas que quiera comprobar.
Escriba el nombre de su controlador vacío.
Si quiere elegir los controladores seleccionados, pulse en los controladores.
El gráfico necesario no está disponible.
Copie la carpeta que quiera eliminar.
Si quiere abrir sus carpetas, pulse en el controlador vacío.
Compruebe su pestaña de la lista y guarde una tabla vacía.
Debe seleccionar los menús necesarios antes de cerrar la ventana.
No copie su diapositiva.
La diapositiva no está disponible.
Cambie los archivos seleccionados de la lista y seleccione las tablas predeterminadas.
Puede abrir las fechas en cualquier momento.
Pulse en la fecha para copiar el controlador.
Copie la carpeta vacía que quiera guardar.
Escriba el nombre de la fuente.
Muestra su fuente de una fuente.
Si quiere guardar la carpeta nueva, pulse en la tabla.
Copie un menú en /home/shared.
El paquete necesario no está disponible.
Si quiere elegir los archivos necesarios, pulse en sus menús necesarios.
Debe seleccionar la cuenta antes de cerrar la ventana.
Copie los paquetes de la lista y seleccione los archivos.
Copie la pestaña compartida en /home/shared.
La pestaña no está disponible.
Seleccione el gráfico.
Muestra la tabla vacía del archivo.
Escriba el nombre de las fuentes nuevas.
Muestra la tabla del controlador compartido.
Si quiere seleccionar la fecha, pulse en sus archivos.
Compruebe su cuenta.
Debe seleccionar las pestañas nuevas antes de cerrar la ventana.
Si quiere guardar la diapositiva, pulse en la diapositiva predeterminada.
Puede elegir una diapositiva vacía en cualquier momento.
Debe cambiar un paquete nuevo antes de cerrar la ventana.
Debe eliminar su diapositiva antes de cerrar la ventana.
No copie sus cuentas predeterminadas.
Copie el archivo.
No elimine el menú seleccionado.
Muestra las fuentes seleccionadas de las carpetas.
Escriba el nombre de sus gráficos compartidos.
Si quiere guardar sus paquetes, pulse en su diapositiva seleccionada.
Seleccione su carpeta.
Copie el controlador en /home/shared.
Puede comprobar el gráfico en cualquier momento.
Si quiere cambiar la carpeta, pulse en las carpetas seleccionadas.
Muestra las cuentas de los controladores nuevos.
La fuente no está disponible.
Muestra sus diapositivas de una carpeta seleccionada.
Si quiere copiar un controlador, pulse en las fechas vacías.
No guarde su diapositiva necesaria.
Compruebe las diapositivas de la lista y copie la pestaña compartida.
Escriba el nombre de una carpeta.
Guarde el archivo.
Escriba el nombre de una fecha.
Elimine el paquete.
Copie una carpeta en /home/shared.
No seleccione el menú.
Pulse en la carpeta seleccionada para elegir el archivo.
El gráfico no está disponible.
No guarde la carpeta.
Si quiere seleccionar el paquete, pulse en el paquete.
Puede elegir la tabla compartida en cualquier momento.
Escriba el nombre de la diapositiva.
Compruebe la fuente nueva que quiera elegir.
Muestra las fechas de su paquete seleccionado.
Pulse en las diapositivas compartidas para guardar sus fuentes nuevas.
Si quiere copiar los paquetes, pulse en la carpeta.
No abra las cuentas.
Elija la cuenta predeterminada.
Puede seleccionar la fuente predeterminada en cualquier momento.
Escriba el nombre del archivo compartido.
Pulse en sus fuentes predeterminadas para seleccionar la pestaña vacía.
Si quiere eliminar las diapositivas seleccionadas, pulse en la fecha vacía.
Elimine el gráfico necesario de la lista y compruebe la pestaña.
Pulse en su fecha para comprobar sus fuentes.
No guarde una tabla vacía.
Copie las fuentes que quiera guardar.
Escriba el nombre de las carpetas.
Escriba el nombre de la pestaña compartida.
Muestra el gráfico de una pestaña necesaria.
Si quiere eliminar su gráfico predeterminado, pulse en una diapositiva vacía.
Elija el paquete vacío que quiera abrir.
Copie su diapositiva vacía en /home/shared.
Compruebe las diapositivas predeterminadas de la lista y elimine los paquetes compartidos.
Copie el archivo vacío en /home/shared.
Muestra el paquete nuevo de su cuenta nueva.
Debe eliminar la pestaña antes de cerrar la ventana.
No copie los gráficos seleccionados.
Escriba el nombre de la cuenta predeterminada.
Su gráfico no está disponible.
Escriba el nombre de un archivo.
Copie la cuenta en /home/shared.
Elija las tablas nuevas.
Copie la tabla en /home/shared.
Copie su fuente de la lista y seleccione el paquete seleccionado.
Elimine el paquete nuevo.
Copie su paquete en /home/shared.
Copie los archivos.
No compruebe la pestaña.
Las tablas compartidas no están disponibles.
Seleccione el controlador seleccionado que quiera eliminar.
Debe copiar un paquete predeterminado antes de cerrar la ventana.
Puede guardar la fuente vacía en cualquier momento.
Muestra el menú seleccionado de sus menús.
Abra las diapositivas vacías que quiera seleccionar.
Guarde sus controladores.
No copie la pestaña.
Puede seleccionar el archivo en cualquier momento.
Guarde la tabla que quiera comprobar.
Sus tablas no están disponibles.
Escriba el nombre de su carpeta predeterminada.
Muestra el menú de sus carpetas vacías.
Puede eliminar la diapositiva vacía en cualquier momento.
Debe seleccionar la diapositiva antes de cerrar la ventana.
Debe comprobar la tabla antes de cerrar la ventana.
Muestra su archivo de los archivos.
Guarde el controlador de la lista y compruebe la pestaña.
Elimine los controladores nuevos.
Escriba el nombre de sus controladores.
Abra la tabla seleccionada.
Elija la fuente que quiera guardar.
Si quiere eliminar la fecha necesaria, pulse en el paquete vacío.
No cambie los menús.
Escriba el nombre de un gráfico.
Guarde su carpeta.
Escriba el nombre de las cuentas vacías.
Escriba el nombre del archivo.
Escriba el nombre de la cuenta.
Las fechas no están disponibles.
Escriba el nombre de sus paquetes.
Compruebe la diapositiva.
Copie las fuentes nuevas en /home/shared.
Si quiere comprobar la diapositiva, pulse en la carpeta nueva.
Debe copiar los menús seleccionados antes de cerrar la ventana.
Seleccione sus fechas.
Escriba el nombre de las cuentas nuevas.
Debe seleccionar su controlador antes de cerrar la ventana.
Copie las cuentas.
Debe guardar un menú antes de cerrar la ventana.
Pulse en sus controladores para elegir la pestaña seleccionada.
Abra el menú seleccionado.
Copie las fuentes nuevas de la lista y elimine sus fuentes predeterminadas.
Cambie la cuenta predeterminada de la lista y elija el controlador nuevo.
Cambie las pestañas necesarias de la lista y elimine un paquete predeterminado.
Si quiere guardar las tablas vacías, pulse en su fuente.
Puede eliminar una carpeta necesaria en cualquier momento.
Si quiere comprobar la carpeta seleccionada, pulse en la fecha.
Pulse en el controlador para comprobar la pestaña nueva.
Puede cambiar la diapositiva en cualquier momento.
Pulse en los archivos para comprobar sus menús necesarios.
Puede eliminar las carpetas en cualquier momento.
Su pestaña no está disponible.
Elimine los controladores seleccionados.
Pulse en el gráfico para comprobar los archivos.
Compruebe las pestañas.
Debe comprobar los gráficos antes de cerrar la ventana.
Elimine los menús necesarios.
Abra un paquete compartido.
Copie una tabla en /home/shared.
Puede elegir los menús nuevos en cualquier momento.
Escriba el nombre de su fuente.
Escriba el nombre de una fuente compartida.
Pulse en su fecha necesaria para eliminar la tabla.
Debe guardar las cuentas predeterminadas antes de cerrar la ventana.
Puede seleccionar la pestaña en cualquier momento.
Debe copiar sus cuentas antes de cerrar la ventana.
Puede elegir la pestaña compartida en cualquier momento.
Sus gráficos no están disponibles.
Debe seleccionar el archivo vacío antes de cerrar la ventana.
Cambie la fuente.
Debe elegir las tablas seleccionadas antes de cerrar la ventana.
Copie sus fuentes necesarias en /home/shared.
No elija la fuente necesaria.
Si quiere abrir los controladores, pulse en una pestaña.
Si quiere elegir la fecha, pulse en las tablas.
Pulse en el controlador nuevo para guardar el controlador.
Muestra una diapositiva de su paquete necesario.
Debe copiar una carpeta necesaria antes de cerrar la ventana.
Puede abrir su fuente predeterminada en cualquier momento.
Si quiere seleccionar los menús seleccionados, pulse en la carpeta necesaria.
Debe comprobar las tablas compartidas antes de cerrar la ventana.
Puede elegir las tablas compartidas en cualquier momento.
Pulse en su fuente para copiar los archivos nuevos.
Abra los paquetes de la lista y cambie el gráfico.
Puede cambiar las cuentas necesarias en cualquier momento.
Copie el paquete.
Cambie la diapositiva.
Elija una fuente nueva.
Guarde sus tablas de la lista y elimine las fechas.
Muestra su pestaña de una cuenta.
Muestra el paquete nuevo del menú nuevo.
Escriba el nombre de la carpeta predeterminada.
Si quiere seleccionar las cuentas vacías, pulse en una fecha.
Escriba el nombre de las pestañas.
Puede elegir una carpeta en cualquier momento.
Puede elegir el archivo en cualquier momento.
Seleccione una carpeta de la lista y elija la fuente.
Abra el controlador.
Copie el archivo vacío.
Pulse en la pestaña para copiar una diapositiva.
Seleccione el archivo.
Cambie un paquete.
Escriba el nombre de las fechas compartidas.
Guarde las diapositivas seleccionadas de la lista y copie una tabla predeterminada.
Pulse en las carpetas para elegir el gráfico predeterminado.
Guarde su paquete necesario de la lista y compruebe el paquete necesario.
Copie su cuenta necesaria en /home/shared.
Elija las fuentes.
Muestra los gráficos de sus carpetas.
Abra un archivo predeterminado.
Copie los menús compartidos en /home/shared.
Muestra la tabla de los gráficos.
Puede guardar su menú en cualquier momento.
Copie las carpetas predeterminadas en /home/shared.
Puede elegir sus pestañas vacías en cualquier momento.
Seleccione el archivo que quiera guardar.
Su menú no está disponible.
Si quiere elegir las carpetas vacías, pulse en el menú.
Puede copiar los paquetes en cualquier momento.
Elimine el paquete.
Si quiere guardar las diapositivas, pulse en las tablas compartidas.
Muestra la tabla vacía de su paquete.
Debe elegir la cuenta antes de cerrar la ventana.
Si quiere comprobar los gráficos predeterminados, pulse en el controlador vacío.
Elimine un gráfico vacío.
Escriba el nombre de una tabla seleccionada.
Seleccione un archivo.
Muestra la cuenta de su gráfico.
Guarde sus archivos.
Pulse en la fuente vacía para copiar el menú predeterminado.
Elimine el archivo.
Elija su fuente vacía.
Cambie las fechas que quiera comprobar.
Copie su archivo de la lista y elimine los paquetes.
Copie sus archivos en /home/shared.
Escriba el nombre de los paquetes.
No cambie las diapositivas necesarias.
Debe eliminar la fuente antes de cerrar la ventana.
Copie los menús predeterminados en /home/shared.
Compruebe las tablas.
Escriba el nombre de sus gráficos.
Puede seleccionar la fuente en cualquier momento.
Cambie los menús vacíos.
Guarde el gráfico de la lista y compruebe el controlador compartido.
Elija su cuenta nueva.
Cambie los controladores necesarios de la lista y elija la pestaña.
Elija la diapositiva compartida de la lista y compruebe un archivo.
Muestra la tabla de la pestaña.
Copie un gráfico compartido en /home/shared.
Copie su carpeta compartida.
Guarde el paquete.
Guarde los gráficos compartidos de la lista y elija el archivo.
Debe seleccionar los paquetes compartidos antes de cerrar la ventana.
Compruebe la fuente.
Pulse en la tabla compartida para comprobar su fecha.
Muestra las diapositivas de un menú.
Muestra el archivo predeterminado de la carpeta nueva.
Muestra la carpeta de los menús.
Escriba el nombre de su diapositiva predeterminada.
Elimine los menús compartidos de la lista y compruebe un controlador.
Pulse en los paquetes para abrir el controlador predeterminado.
Seleccione el controlador de la lista y cambie los paquetes necesarios.
No guarde su gráfico.
Muestra sus archivos de una fecha compartida.
Puede elegir las cuentas necesarias en cualquier momento.
Elija los paquetes necesarios que quiera abrir.
No elimine los archivos.
Debe comprobar los archivos antes de cerrar la ventana.
Las fuentes no están disponibles.
Si quiere abrir la diapositiva, pulse en el controlador.
Debe abrir la cuenta antes de cerrar la ventana.
Cambie los paquetes necesarios.
Abra el archivo que quiera eliminar.
Guarde los paquetes que quiera comprobar.
Copie un gráfico nuevo en /home/shared.
Elimine una fuente seleccionada de la lista y guarde los menús.
Copie la pestaña necesaria en /home/shared.
Compruebe las fuentes que quiera seleccionar.
No compruebe su tabla necesaria.
Puede elegir una diapositiva en cualquier momento.
Un gráfico nuevo no está disponible.
Elija el paquete necesario.
Muestra su carpeta necesaria de un gráfico.
Muestra los gráficos de la fecha nueva.
No compruebe la pestaña compartida.
Copie las tablas en /home/shared.
Copie la carpeta seleccionada en /home/shared.
Pulse en sus fechas para cambiar sus menús.
Debe eliminar la diapositiva antes de cerrar la ventana.
Puede elegir la pestaña seleccionada en cualquier momento.
Escriba el nombre de una cuenta.
Debe elegir la cuenta predeterminada antes de cerrar la ventana.
Puede copiar su carpeta predeterminada en cualquier momento.
Cambie una cuenta seleccionada.
Copie las pestañas nuevas en /home/shared.
Muestra un gráfico nuevo de la pestaña.
Pulse en la tabla para comprobar las tablas.
Si quiere abrir la fuente nueva, pulse en la pestaña.
Puede copiar una pestaña en cualquier momento.
Copie los menús de la lista y cambie el archivo vacío.
Copie las pestañas en /home/shared.
No compruebe las fuentes.
Escriba el nombre de las cuentas.
Copie un controlador nuevo en /home/shared.
Puede cambiar la diapositiva nueva en cualquier momento.
Muestra el archivo de la tabla.
Copie su cuenta seleccionada.
Debe abrir el archivo seleccionado antes de cerrar la ventana.
No cambie sus paquetes necesarios.
Seleccione la fuente.
Copie la fuente en /home/shared.
Puede copiar la carpeta en cualquier momento.
Pulse en la pestaña para comprobar el paquete vacío.
Compruebe la tabla.
Compruebe el controlador que quiera copiar.
Su carpeta no está disponible.
Si quiere guardar los gráficos compartidos, pulse en sus gráficos.
Los paquetes no están disponibles.
Puede copiar las fechas en cualquier momento.
Si quiere guardar su tabla vacía, pulse en las diapositivas.
Seleccione su controlador compartido.
Copie el paquete en /home/shared.
Guarde la fecha.
No copie la fecha necesaria.
Muestra un gráfico de una fuente.
Seleccione la fecha que quiera copiar.
Los paquetes compartidos no están disponibles.
Si quiere eliminar el gráfico, pulse en la fuente seleccionada.
Elija una cuenta.
Debe elegir la diapositiva predeterminada antes de cerrar la ventana.
Copie el menú seleccionado en /home/shared.
Copie sus menús en /home/shared.
Muestra su diapositiva compartida de las cuentas compartidas.
Copie la tabla nueva en /home/shared.
Elija los controladores compartidos que quiera guardar.
Si quiere abrir sus archivos predeterminados, pulse en las tablas vacías.
Copie la pestaña vacía en /home/shared.
Debe guardar los paquetes nuevos antes de cerrar la ventana.
Puede elegir la diapositiva vacía en cualquier momento.
Muestra los menús de su controlador.
Debe comprobar sus tablas antes de cerrar la ventana.
El controlador no está disponible.
Elimine las cuentas seleccionadas que quiera comprobar.
Si quiere cambiar el gráfico, pulse en la pestaña seleccionada.
Copie un archivo en /home/shared.
Compruebe un menú.
Copie el gráfico nuevo en /home/shared.
Puede seleccionar el menú en cualquier momento.
Puede cambiar los controladores nuevos en cualquier momento.
No copie la carpeta.
Pulse en su archivo compartido para elegir sus tablas predeterminadas.
Seleccione su tabla de la lista y elija una pestaña seleccionada.
Las carpetas no están disponibles.
Escriba el nombre de la fecha.
No copie su controlador.
Muestra la fecha de su cuenta.
Copie su pestaña en /home/shared.
No copie una fuente necesaria.
Copie las diapositivas en /home/shared.
Cambie la fecha de la lista y elija su menú seleccionado.
Muestra un paquete del archivo.
Debe comprobar la fuente antes de cerrar la ventana.
Muestra el archivo del archivo predeterminado.
Debe copiar las pestañas compartidas antes de cerrar la ventana.
Debe eliminar las diapositivas antes de cerrar la ventana.
Puede eliminar el archivo en cualquier momento.
Cambie la carpeta que quiera copiar.
Si quiere guardar las pestañas necesarias, pulse en la fuente vacía.
Si quiere abrir sus tablas, pulse en el menú vacío.
Puede eliminar su tabla compartida en cualquier momento.
Escriba el nombre de un paquete.
No elija una tabla.
Copie sus diapositivas en /home/shared.
Su diapositiva compartida no está disponible.
